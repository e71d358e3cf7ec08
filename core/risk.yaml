# How much it would matter if a requirement were not met. What its author says comes first.
priorities:
  high: [critical, blocker, highest, high, urgent, must, must have, mandatory, essential, p0, p1]
  medium: [medium, major, normal, should, should have, p2]
  low: [low, lowest, minor, trivial, could, could have, optional, nice to have, p3, p4, p5]
# Otherwise these make it high: by the kind of a claim or the name of a call,
acts:
  who may get in: [sign_in, sign_out]
  who has access: [grant, revoke, stand_in]
  the loss of data: [delete, bulk]
# or by a word, which also works for a sentence that could not be read.
words:
  who may get in: [password, log in, login, sign in, log out, sign out, authenticate, two factor]
  who has access: [permission, privilege, access, private, confidential, authorize, authorise, encrypt]
  the loss of data: [delete, erase, purge, backup]
  money: [pay, payment, refund, checkout, credit card]
# One whose test does none of these only looks, and is low.
changing: [create, update, switch, command, put_option]
