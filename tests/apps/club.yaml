version: 1
database: {path: club.db}

actions:
  project:
    invite:
      http:
        request: POST {project.address}/members
        form: {user: "{member.username}", csrf_token: "{actor.token}"}
    join:
      browser:
        - open: invitations
        - click: Accept

use_cases:
  - id: UC-1
    title: A member joins and is removed
    requirements: [R-1]
    steps:
      - olivia creates a project
      - olivia invites mateo to the project over HTTP
      - mateo joins the project
      - {get: "api/projects/{project.id}", as: mateo, status: 200, shows: "{project.name}"}
      - olivia removes mateo from the project
      - sql: select 1 from person where project = {project.id} and name = {mateo.username}
        rows: 0
        witness: select 1 from person where project = {project.id}

invariants:
  - id: INV-1
    title: Outsiders see nothing
    check: zara cannot see any project
  - id: INV-2
    title: A project has one owner
    check:
      sql: select 1 from person where project = {project.id} and role = 'owner'
      rows: 1
