# Who may do what. What is not granted here is refused, and `surveyor policy` shows the result.
version: 1
roles:
  lead:
    may: [safe-write, code-write, execute-tests, external-network, destructive, admin]
    approves: [safe-write, code-write, execute-tests, external-network, destructive, admin]
  tester:
    may: [safe-write, code-write, execute-tests, external-network]
    asks: [destructive]  # Allowed once somebody else has approved.
  agent:
    may: [safe-write, code-write, execute-tests]
    asks: [external-network, destructive]
users:  # By the name of the account on the machine.
  "root": lead
  "*": tester
agent: agent  # surveyor mcp
deployments: tester
# prefect_ui: lead  # Lets whoever can resume a flow run approve it.
# tokens:  # surveyor api
#   dashboard: {role: tester, env: DASHBOARD_TOKEN}
