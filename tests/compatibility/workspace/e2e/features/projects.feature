@area:projects
Feature: Projects

  @req:B-5
  Scenario: The owner can create a project with a name, and it appears in the list of projects.
    Given olivia (owner) is signed in
    When olivia adds a project
    Then the list has the project, with its Name

  @req:B-6
  Scenario: The system shall reject a project that has no name.
    Given olivia (owner) is signed in
    And olivia has added a project
    When olivia tries to add a project whose Name is empty
    Then the list has the project, and nothing new

  # Not automated. Surveyor cannot read “the <b>whole</b> team is told by "pigeon"”.
  @req:B-7 @unautomated
  Scenario: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
    Then The owner can create a project, and the <b>whole</b> team is told by "pigeon".

  # Not automated. “an invoice” matches no kind of record that exploration found (project, task).
  @req:B-8 @unautomated
  Scenario: The owner can add an invoice.
    Then The owner can add an invoice
