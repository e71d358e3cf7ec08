# The console makes a write in two requests, and Surveyor's own test of a refusal replays only one.
Feature: The journal

  @req:CON-7 @area:console
  Scenario: A reader adds no note
    When rex goes to "journal.html"
    And he tries to fill in "A note" with "{note}"
    And he tries to press "Add"
    And lea goes to "journal.html"
    Then she does not see "{note}" in the list
