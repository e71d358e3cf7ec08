@area:access
Feature: Access

  @req:B-1
  Scenario: The owner can sign in.
    Given the application asks a visitor to sign in
    When olivia signs in
    Then a new window is signed in too

  @req:B-2
  Scenario: A member must not be able to delete a project.
    Given olivia (owner) is signed in
    And olivia has added a project
    And mateo (member) is signed in
    And the project is shared with mateo, who can see it
    And olivia has added a second project
    When mateo tries to delete the project, in the browser and by sending the request directly
    Then the list still has the project
    And the same works for olivia

  @req:B-3
  Scenario: When the owner removes a member from a project, the member shall lose access to it.
    Given olivia (owner) is signed in
    And olivia has added a project
    And mateo (member) is signed in
    And the project is shared with mateo, who can see it
    When olivia removes mateo from the project
    And mateo goes straight to the address of the project
    Then mateo sees nothing of it
    And olivia sees it there

  @req:B-4
  Scenario: An outsider must not be able to see a project.
    Given olivia (owner) is signed in
    And olivia has added a project
    And zara (outsider) is signed in
    When zara goes straight to the address of the project
    Then zara sees nothing of it
    And olivia sees it there
