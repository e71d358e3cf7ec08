# Written by `surveyor demo`, which rewrites it on each run.
version: 1
requirements: [requirements.md]
target:
  url: ORIGIN/
  allow_writes: [ORIGIN]
actors:
  olivia: {role: owner, username: olivia, password_env: SURVEYOR_DEMO_PASSWORD}
  mateo: {role: member, username: mateo, password_env: SURVEYOR_DEMO_PASSWORD}
  zara: {role: outsider, username: zara, password_env: SURVEYOR_DEMO_PASSWORD}
