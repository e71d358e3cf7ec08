# For the benchmark's Gitea, started on port 39301.
version: 1
target:
  allow_writes: [http://127.0.0.1:39301]
  api:
    url: http://127.0.0.1:39301/api/v1
    contract: http://127.0.0.1:39301/swagger.v1.json
    actor: bob
    parameters: {owner: bob, repo: handbook, username: bob, index: 1}
    budget: 120
actors:
  alice: {role: administrator, username: alice, password_env: BENCH_PASSWORD}
  bob: {role: owner, username: bob, password_env: BENCH_PASSWORD}
  dave: {role: outsider, username: dave, password_env: BENCH_PASSWORD}
