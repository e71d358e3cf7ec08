version: 1
target:
  command: [git, --version]
  terminal:
    command: [git, --paginate, help, --all]
    steps: [{expect: Main Porcelain Commands}, {press: q}, {exit: 0}]
components:
  sqlite:
    command: [sqlite3, ":memory:", select 6 * 7]
    terminal:
      command: [sqlite3, -safe]
      steps: [{expect: sqlite>}, {type: select 6 * 7;}, {press: Enter}, {expect: 42}, {type: .quit}, {press: Enter}, {exit: 0}]
      random_keys: 2000
