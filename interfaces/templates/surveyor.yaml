version: 1
requirements: [requirements.md]
target:
  url: URL_HERE
  # Most checks add sample records. Allow that only on a system where test data is welcome.
  # allow_writes: [ORIGIN_HERE]
# One actor for each role that the requirements name. The password stays in the environment.
# actors:
#   alice: {role: administrator, username: alice, password_env: ALICE_PASSWORD}
#   carol: {role: member, username: carol, sign_in: saved}  # Single sign-on: run `surveyor login carol`.
