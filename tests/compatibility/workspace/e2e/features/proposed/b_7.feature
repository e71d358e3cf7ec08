# A reading proposed by the model small. It verifies nothing yet.
# If it tests all that the requirement says, take @proposed away. If not, mend it or delete this file.
# Words of the requirement that it does not use: whole, team, told, pigeon
@area:projects
Feature: Proposal for B-7

  @req:B-7 @proposed
  Scenario: The owner can create a project, and the <b>whole</b> team is told by "pigeon".
    Then it holds that “The owner can create a project with a name, and it appears in the list of projects.”
