# Generated cases never call a write whose path or summary has one of these, nor one that the lexicon's `avoid` names.
# They reach outside, change how somebody gets in, or move a sample to where it would not be found again.
spared: [hook, webhook, callback, mirror, mail, email, invite, invitation, notification, token, key, secret, password,
         credential, session, login, logout, oauth, oauth2, runner, cron, admin, rename]

# The fields that get a sample's marker, by which it is known again and found to be ours.
marked: [name, title, subject, label, username, slug, text, body, content, description]
# Those that may be a part of the record's address, and that a PATCH therefore leaves as they are.
naming: [name, username, slug]
