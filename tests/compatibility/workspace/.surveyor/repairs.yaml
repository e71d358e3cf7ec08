# Repairs that `surveyor heal` proposes. Read each diff, delete the repairs that you don't want, and run:
#   surveyor heal --apply .surveyor/repairs.yaml
# What is left is tried again, and only what is proved is written.
version: 1
run: 20261231T151248602-4fca
repairs:
  H-7576d7:
    tests:
    - e2e/test_b_5.py::test_owner_can_create_project_with_name_and_it_appears_in_list_of
    finding: 'B-5: At “olivia adds a project”: the page has no role=button[name="Save"s]; a frame is excluded as the cause.'
    reason: The button “Save” is gone, and the button “Store” is the only new one of its kind.
    proof: Unchanged, 1 test passed twice on new records, and 1 check went red under sabotage.
    diff: |
      --- a/e2e/pages/project.py
      +++ b/e2e/pages/project.py
      @@ -26,7 +26,7 @@
                       "name": self.page.get_by_role("textbox", name="Name", exact=True),
                       "description": self.page.get_by_role("textbox", name="Description", exact=True),
                   },
      -            send=lambda: self.tab.click(self.page.get_by_role("button", name="Save", exact=True)),
      +            send=lambda: self.tab.click(self.page.get_by_role("button", name="Store", exact=True)),
               )

           def edit(self, item):
    part: 'project: create'
    ways:
      entities.0.create:
        name: create
        reach:
        - do: open
          text: projects/new
        fields:
        - key: name
          label: Name
          kind: text
          target:
            by: role
            value: textbox
            name: Name
            words: Name
          sample: '{marker}'
          filled: true
        - key: description
          label: Description
          kind: text
          target:
            by: role
            value: textbox
            name: Description
            words: Description
          sample: '{marker}'
          filled: true
        submit:
        - do: click
          target:
            by: role
            value: button
            name: Store
            words: Store
unrepaired:
- test: e2e/test_b_6.py::test_system_shall_reject_project_that_has_no_name
  obstacle: meaning
  reason: 'A way was found, and with it the unchanged check fails. At “the list has the project, and nothing new”: Expected:
    the list has the project, and nothing new. Seen: A row reads “…”.'
questions:
- id: Q-a86cf4
  requirement: B-6
  case: semantic_change
  text: 'A way was found, and with it the unchanged check fails. At “the list has the project, and nothing new”: Expected:
    the list has the project, and nothing new. Seen: A row reads “…”.'
  choices:
    intent: it was changed on purpose, and the requirement must follow
    defect: the application is wrong, and the requirement stands
basis:
  .surveyor/appmap.json: c832209e117454ef14ad
  .surveyor/scenarios.json: 855f98f1d602f5da8ff6
  e2e/pages/project.py: e716fbd6865c5d096f7c
  e2e/test_b_5.py: 794f6337fe122256bc62
