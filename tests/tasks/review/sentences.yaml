# Model-written and model-labelled: every third sentence of the sets in docs/figures.md, with other nouns.

# The mood and kind of each claim.
read:
  When an agent adds a note to a ticket, the note is listed on the ticket with the agent's name.:
    when grant, then listed
  A developer can log time on a ticket.:
    can act
  The user list must not be shown to anyone who is not logged in.:
    cannot view
  When the title of a guide is edited by a writer, the new title is displayed in the list.:
    when update, then shows_new
  It must not be possible to create two guides with the same URL on one site.:
    cannot create_flawed
  Deleting guides is not permitted for writers.:
    cannot delete
  A writer who deletes a shortcut is first asked to confirm, after which the shortcut is gone from the list.:
    when delete, then asks_confirmation, then unlisted
  An administrator can narrow down the user list by partner status to see partner accounts only.:
    can filter_by, then only
  Given I am logged in as an administrator, when I create a group with a name, then the group should be visible in the groups list.:
    given signed_in, when create, then listed
  Group names must be unique.:
    then rejects
  The input field is cleared after a chore is added.:
    when create, then field_emptied
  Whitespace around a new chore's title is trimmed.:
    then trims
  A completed chore can be unchecked, which makes it active again.:
    can set_state, then in_state
  As a user, I'd like to rename a chore by double-clicking it, so I can fix typos.:
    can update
  Users can permanently remove a chore from the list.:
    can delete
  The selected filter is remembered when the page is reloaded.:
    when choose_filter, when reload, then filter_selected
  Signing in with an incorrect password fails, and the message says that the username or password is incorrect.:
    when wrong_password, then denied, then error
  A folder cannot be given a name that its owner is already using.:
    cannot create_flawed
  Outsiders can star public folders.:
    can set_state
  A collaborator can leave a comment on a ticket, and the comment then appears on the ticket's page.:
    can create, then page_tells
  After the owner has renamed a ticket, the ticket list displays the new title instead of the old title.:
    when update, then shows_new
  A collaborator who has been removed from a private folder can no longer open it.:
    when revoke, cannot view
  When a writer publishes an article, visitors can read it.:
    when set_state, can view
  The slug of a page has to be unique.:
    then rejects
  Agents can reply to a ticket, and the reply is displayed on the ticket.:
    can create, then listed
  The ticket list can be sorted by priority.:
    can sorted
  A product with a negative price must be rejected.:
    then rejects
  The system shall validate that a customer's email address is well formed.:
    then rejects
  A wrong password must result in an error message and no login.:
    when wrong_password, then error, then refuse_sign_in
  A writer shall be able to add a guide by entering a URL, a title, content and a site, and the page shall then be listed.:
    can create, then listed
  A title of more than 100 characters is not accepted for a guide.:
    then rejects
  A viewer may look at a guide, but may not modify it.:
    can view, cannot update
  Writers can create a shortcut by specifying the old path and the new path; it then appears in the shortcut list.:
    can create, then listed
  When adding a user, the password must be at least 8 characters long.:
    when create, then rejects
  If an administrator puts a viewer into the Writers group, that user is able to add guides, and after being removed from the group they are not.:
    when grant, can create, when revoke, cannot create
  An administrator can change a user's email address and first name.:
    can update, can update
  The field for new chores must be focused as soon as the page has loaded.:
    when page_opens, then focus
  An empty or whitespace-only title must not create a chore.:
    then rejects
  The counter and filters are not displayed as long as the list is empty.:
    when none, then hidden
  A completed chore is shown with its title struck through.:
    when set_state, then struck
  To edit a chore, the user double-clicks it, enters a new title and presses Enter.:
    can update
  Hovering over a chore reveals a remove button that deletes it.:
    can delete
  While the Active filter is selected, completed chores shall not be shown.:
    given choose_filter, then unlisted
  A user can delete a task.:
    can delete
  Having signed out, the owner cannot create a folder until signing in again.:
    when sign_out, cannot create, when sign_in, can create
  A newly created folder is listed on the owner's profile.:
    when create, then listed
  The owner can update the description of a folder through its settings.:
    can update
  The outsider is not permitted to open a ticket in a public folder of the owner.:
    cannot open
  When a ticket's title is changed, the list of tickets shows the new title and not the old one.:
    when update, then shows_new
  When the collaborator's access to a private folder is revoked, they can no longer see it.:
    when revoke, cannot view
  Where comments are enabled, a reporter can comment on a ticket.:
    given feature, can create
  Tickets can be filtered by status.:
    can filter_by
  When a manager archives a product, it disappears from the product list.:
    when set_state, then unlisted
  An order's status can be set to Shipped by a clerk.:
    can assign
  As a contributor I can write a post, but I cannot publish it.:
    can create, cannot set_state
  Logging in with a valid username and password takes an administrator to the Overview page.:
    when sign_in, then lands_after_writing
  Logging out ends a writer's session, so the next administration page asks for a login.:
    when sign_out, then asks_sign_in, then asks_sign_in
  No guide may be saved with its title left empty.:
    then rejects
  A writer can look for guides using a word of the title, and gets only the pages that match.:
    can search, then only_matching
  The list of users is closed to writers.:
    cannot view
  Once an administrator has changed a partner user's password, the old password stops working and the new one works.:
    when update, cannot sign_in, can sign_in
  A new chore is stored without the spaces at the start and end of its title.:
    then trims
  The user can set a completed chore back to active by unticking it.:
    can set_state
  Double-clicking a chore lets the user change its title, which is saved on Enter.:
    can update
  Each chore has a remove button, shown on hover, that deletes it permanently.:
    can delete
  Choosing Completed narrows the list to the completed chores.:
    when choose_filter, then only
  After the owner logs out, creating a folder requires signing in again.:
    when sign_out, cannot create
  Deleting a folder requires the owner to type its name, after which it is no longer listed.:
    can delete, then unlisted
  The owner can open a new ticket with a title and description; it is added to the folder's open tickets.:
    can create, then listed
  A ticket closed by the owner moves from the open list to the closed list.:
    when set_state, then unlisted, then listed
  Sharing a private folder with the collaborator makes it visible to the collaborator, but not to the outsider.:
    when grant, can view, then hidden_from
  A member can tick off a task, and it stays ticked after a reload.:
    can set_state, then in_state
  WHEN the owner deletes a project THEN the system SHALL remove it from the project list.:
    when delete, then unlisted
  The project page displays the project's name and description.:
    then page_tells
  A writer can add a tag to an article.:
    can grant
  The administrator can create a user with a username, an email address and a password, and that user can then sign in.:
    can create, can sign_in
  A librarian can search the catalogue by author and finds the book.:
    can search, can search
  A manager can delete several products at once.:
    can bulk
  A user who is not signed in shall not be able to view the list of users.:
    cannot view
  A writer shall be able to edit a guide's title, after which the list displays the updated title.:
    can update, then shows_new
  The system shall not accept a guide whose URL is already used by another guide on the same site.:
    then rejects
  The system shall prevent writers from deleting guides.:
    cannot delete
  When a writer removes a shortcut, a confirmation is requested first, and then the shortcut disappears from the list.:
    when delete, then asks_confirmation, then unlisted
  When an administrator filters the users by partner status, only partner accounts shall be shown.:
    when filter_by, then only
  A partner user deactivated by an administrator cannot log in, and can log in again once an administrator has reactivated the account.:
    when set_state, cannot sign_in, when set_state, can sign_in
  A user can create a chore by entering a title and pressing Enter; the chore is placed last in the list.:
    can create, then listed
  The system shall not accept a chore title longer than 100 characters.:
    then rejects
  As a user, I want to check a chore off so that it is shown as completed.:
    can set_state, then in_state
  A user shall be able to mark every chore as completed with one click, and to mark them all as active again with the same control.:
    can set_all, can set_all
  If a chore is saved with an empty title while editing, it shall be deleted.:
    when erase, then unlisted
  When the Active filter is chosen, the list shall contain only chores that are not yet completed.:
    when choose_filter, then only
  After the user chooses the Completed filter and refreshes the page, the Completed filter shall remain selected and in effect.:
    when choose_filter, when reload, then filter_selected
  If an incorrect password is entered, sign-in shall be refused with a message saying that the username or password is incorrect.:
    when wrong_password, then refuse_sign_in, then error
  The system shall not allow the outsider to access the control panel.:
    cannot view
  The system shall reject folder names of more than 40 characters.:
    then rejects
  When the outsider stars a public folder, it shall be listed among the outsider's starred folders.:
    when set_state, then listed
  When the collaborator comments on a ticket, the comment shall be visible on that ticket.:
    when create, then listed
  Neither the outsider nor a visitor shall be able to see a private folder that is not shared.:
    cannot view
  The owner can add a project with a name, and it is shown in the list of projects.:
    can create, then listed
  A member must not be able to delete or rename the project.:
    cannot delete, cannot update
  When a moderator publishes a draft page, a visitor can read it at its address.:
    when set_state, can view
  A developer can change the status of a ticket to In Progress, and the list of tickets then shows the new status.:
    can assign, then shows_new
  A reporter can see the tickets of a project but cannot delete them.:
    can view, cannot delete
  The system shall reject a product whose price is not a number.:
    then rejects
  The list of customers shall show each customer's name and email address.:
    then list_tells
  An attempt to log in with the wrong password is rejected, and the user sees an error.:
    when wrong_password, then denied, then error
  It shall be possible for a writer to add a guide with a URL, a title, content and a site, after which it is included in the list of guides.:
    can create, then listed
  A guide's title can have no more than 100 characters.:
    then rejects
  Viewers can view guides, but they cannot edit them.:
    can view, cannot update
  When a writer adds a shortcut from an old path to a new path, the list of shortcuts contains it.:
    when create, then listed
  The system must not create a user if the password has fewer than 8 characters.:
    then rejects
  A viewer whom an administrator adds to the Writers group can add guides, but can no longer add them after being removed from the group.:
    when grant, can create, when revoke, cannot create
  The new-chore field shall have the focus when the page is first loaded.:
    when page_opens, then focus
  The system shall not create a chore when the title is empty or only whitespace.:
    then rejects
  The counter and the filters are hidden when there are no chores.:
    when none, then hidden
  The counter tells how many chores are active, e.g. "1 to go" and "2 to go".:
    then counts
  Pressing Escape while a chore is being edited discards the change, and the old title remains.:
    when abandon_edit, then discards, then discards
  Using Sweep finished removes all the completed chores, but the active ones stay in the list.:
    then clears, then listed
  Completing a chore under the Active filter removes it from that view immediately, and it is listed under Completed and under All.:
    when set_state, then leaves_view, then listed_under
  The owner signs in with a username and a password and reaches the dashboard.:
    when sign_in, then lands
  The administrator is able to view the list of user accounts under control panel.:
    can view
  The owner cannot create a folder with a name they already use.:
    cannot create_flawed
  A search for folders by name in Discover returns the matching folders and hides the others.:
    when search, then only_matching
  It shall not be possible to create a ticket without a title.:
    cannot create_flawed
  The owner can change a ticket's title; the list of tickets then shows the new title rather than the old one.:
    can update, then shows_new
  If the collaborator is removed from a private folder by the owner, the collaborator no longer has access to it.:
    when revoke, cannot view
  Once the owner has deleted a project, it is gone from the owner's list of projects.:
    when delete, then unlisted
  When a member marks a task as done, the task is shown as completed.:
    when set_state, then in_state
  The administrator can create a label with a name and a colour.:
    can create
  When an agent reopens a closed ticket, it returns to the list of open tickets.:
    when set_state, then listed
  A visitor can search the articles by title.:
    can search
  The stock of a product cannot be negative.:
    then rejects
  A developer can log in, and the page then shows "logged in as" and their username.:
    can sign_in, then says
  A developer can change the priority of a ticket to blocker, and the ticket's page shows the new priority.:
    can assign, then shows_new
  The page of a ticket shows its summary, description and keywords.:
    then page_tells
  An administrator can delete a comment, and it is no longer shown on the ticket.:
    can delete, then unlisted
  A milestone that an administrator adds can be selected for a new ticket.:
    when create, then offered
  A developer can search for a ticket by its summary and finds it.:
    can search, then only_matching
  When a ticket is submitted without a summary, the page says "Tickets must contain a summary".:
    when create_flawed, then error
  A developer must not be able to add a component.:
    cannot create
  A contributor has no access to the Categories screen.:
    cannot view
  The administrator can search the users by email address.:
    can search
  The administrator can filter the users by role.:
    can filter_by
  Writers cannot open the Plugins page.:
    cannot view
  A writer who deletes a category is asked for confirmation.:
    when delete, then asks_confirmation
  When a writer searches the tags for a word that no tag contains, the list is empty.:
    when search_in_vain, then nothing_found
  A user cannot delete another user's folder.:
    cannot delete
  After creating a folder, the owner is taken to its page.:
    when create, then lands_after_writing
  A visitor can read the tickets of a public folder.:
    can view
  The administrator can create a user account with a username, an email address and a password.:
    can create
  A user cannot see another user's project.:
    cannot view
  A signed-in member can view the tasks of a project.:
    can view
  # Two for each construction that a free rewording of the benchmarks brought up.
  Clerks who have signed out need to sign in again to open any page.:
    when sign_out, cannot view
  A clerk who has logged off cannot add a bill without logging back in.:
    when sign_out, cannot create
  A clerk can search the bills by title and get back only the bills that match.:
    can search, then only_matching
  When a clerk searches the bills by title, they get back the matching bills.:
    when search, then only_matching
  A clerk's change to a bill's note is recorded in its history, with who made it and the affected field.:
    when update, then history
  Any edit that a clerk makes to the note of a bill is logged in the bill's history.:
    when update, then history
  A clerk can export the bills as CSV for analysis in a spreadsheet.:
    can download
  A clerk can archive a bill, for future reference.:
    can set_state
  A bill disappears from the list after the clerk deleting it is asked to confirm and does so.:
    when delete, then asks_confirmation, then unlisted
  A bill is removed from the list once the clerk who deletes it has been asked to confirm and has confirmed.:
    when delete, then asks_confirmation, then unlisted
  A clerk can add a folder just by naming it.:
    can create
  A clerk can create a bill merely by entering a title.:
    can create
  Applying the paid filter to the bills leaves a clerk with paid bills only.:
    when filter_by, then only
  When a clerk applies the status filter to the list of bills, only open bills are shown.:
    when filter_by, then only
  A guest gains the right to add bills on being added to the Clerks team by a manager, and loses it on being removed.:
    when grant, can create, when revoke, cannot create
  A guest gains the ability to delete bills after being put in the Clerks team, but loses that right after being taken out again.:
    when grant, can delete, when revoke, cannot delete
  A user whose account a manager has deactivated cannot sign in; reactivation by a manager lets them back in.:
    when set_state, cannot sign_in, when set_state, can sign_in
  Deactivation of a user by a manager prevents that user from signing in.:
    when set_state, cannot sign_in
  After a manager resets a user's password, the new password works for signing in, but the former one does not.:
    when update, can sign_in, cannot sign_in
  When a manager changes a user's password, the new password is accepted when logging in and the old one is rejected.:
    when update, can sign_in, cannot sign_in
  As a clerk, I want the back office to show me the list of bills.:
    can view
  As a manager, I need the dashboard to display me a list of customers.:
    can view
  Bill titles are limited to 80 characters; anything longer is rejected.:
    then rejects
  A bill's title must have at least 3 characters, and shorter ones are not accepted.:
    then rejects
  After a clerk has deleted a folder, entering its name to confirm, it is no longer listed.:
    when delete, then unlisted
  A folder is deleted after the clerk confirms by entering its title.:
    can delete
  When a clerk adds a bill, it is listed with the open bills.:
    when create, then listed
  When a clerk archives a bill, it is listed alongside my archived bills.:
    when set_state, then listed
  A clerk can export the bill list of a customer as CSV.:
    can download
  A clerk can see the task list of a project.:
    can view
  A folder that a clerk has created and then shared with a guest is visible to the guest, but stays hidden from the outsider.:
    when create, when grant, can view, then hidden_from
  A bill that a clerk has added and archived is no longer listed.:
    when create, when set_state, then unlisted
  Read access to a folder, once granted, lets the guest see it.:
    when grant, can view
  Write access to a project, once given, allows the member to close a task created there by the owner.:
    when grant, can set_state
  The settings page is out of a guest's reach.:
    cannot view
  The list of bills stays beyond the reach of guests.:
    cannot view
  An incorrect password is refused with an error message.:
    when wrong_password, then denied, then error
  Invalid credentials shall be rejected with a warning.:
    when wrong_password, then refuse_sign_in, then error
  When a clerk clicks the Sign out button, the console returns to the login page.:
    when sign_out, then asks_sign_in
  When a clerk presses "Log off", the system shall ask for a login.:
    when sign_out, then asks_sign_in
  The bills page shows the title and status of each entry.:
    then list_tells
  The customers section lists the name and phone of every customer.:
    then list_tells
  If a negative amount is entered, the bill is rejected.:
    when create_flawed, then rejects_it
  When a clerk enters an invalid date, the bill shall not be saved.:
    when create_flawed, then rejects_it
  A clerk can add a folder of their own.:
    can create
  As a clerk, I want to create a template of my own.:
    can create
  The search lets a clerk find bills both by title and by note.:
    can search
  The search box allows clerks to look up customers by name.:
    can search
  As a clerk, I want to add a bill, so that the bookkeeping stays complete.:
    can create
  As a writer, I want to add a guide so that our documentation remains complete.:
    can create
  A note that a clerk changes in a folder's settings is then shown on that folder.:
    when update, then listed
  A clerk can add bills, but no two in one folder may share a title.:
    can create, then rejects
  A title that a clerk edits in a bill is then displayed on the bill.:
    when update, then listed
  Folders can be added by a clerk, but no two may have the same name.:
    can create, then rejects

# Fair requirements that are not read yet.
missed:
  - A change that a writer makes to a guide's content is recorded in its history, with the name of the writer and the changed field.
  - To add a group, an administrator only has to give it a name.
  - Once a chore is added, the text box is ready and empty for the next one.
  - All additions, edits, completions and deletions survive a page refresh.
  - A user can move a card to another column.

# Each is a word or two from one that is read, and means something else.
refused:
  - An editor can add a guide if the administrator agrees.
  - An editor can delete a guide unless it is in use.
  - An editor can add at most 5 guides.
  - An editor does not have to add a guide.
  - An editor need not sign in.
  - An editor cannot not add a guide.
  - An editor must add a guide.
  - An editor cannot always add a guide.
  - Some editors can add a guide.
  - Not every editor can add a guide.
  - Not only administrators can add groups.
  - An editor can add a guide, and the administrator is notified.
  - As an editor, I do not want to add a guide.
  - When an editor changes the title of a guide, the summary is renamed.
  - When an editor adds a guide, it may appear in the list.
  - When an editor adds a guide, the editor deletes it.
  - The system shall not ask for confirmation when an editor deletes a guide.
  - An editor can delete a guide without confirmation.
  - The title of a guide need not be unique.
  - The title of a guide is not unique.
  - The title of a guide can be at least 5 characters.
  - The title of a guide must be 100 characters.
  - A guide has a title.
  - When an editor deletes a guide, it may disappear from the list.
  - A guide must have a title or a summary.
  - A guide without a title is accepted.
  - An editor can add a guide or a note.
  - An editor can sign in without a password.
  - An editor is signed out after 30 minutes.
  - The list of users is not only visible to administrators.
  - A user can quickly add a chore.
  - A clerk who has signed out twice cannot add a bill.
  - A clerk can search the bills by title and get back to the start.
  - A clerk's change to a bill's note is recorded in its history, along with the time.
  - A clerk can export the bills for review by the auditor.
  - A bill is taken off the list once the clerk deleting it has been prompted to confirm and has declined.
  - A clerk can add a folder just by thinking of it.
  - Applying the paid filter to the bills leaves a clerk with mostly paid bills or none.
  - A guest gains the right to add bills on being added to the Clerks team, and loses it after a week.
  - Sharing a folder with a guest lets them back in.
  - After a manager resets a user's password, the new password works for an hour and the previous one does not.
  - As a clerk, I want the back office to show me a list of bills every morning.
  - A bill's title must have at least 3 characters; longer ones are rejected only on import.
  - A folder is deleted once the clerk confirms by typing a code.
  - When a clerk adds a bill, it is listed with the date of today.
  - A clerk can export the bill list of last year as CSV.
  - A bill that a clerk has added and forgotten is no longer listed.
  - Write access to a folder, once requested, lets the guest see it.
  - The settings page is almost out of a guest's reach.
  - Wrong credentials are rejected with a delay.
  - When a clerk clicks Sign out twice, the console returns to the login page.
  - The bills page shows the title and status of some entries.
  - If a negative amount is entered twice a day, the bill is rejected.
  - A clerk can add a folder of their own choosing.
  - The search lets a clerk find bills faster than before.
  - As a clerk, I want to add a bill, so that the bookkeeping stays complete and the buyer is notified.
  - A note that a clerk changes in a folder's settings is then printed on that folder.
  - A clerk can add bills, but no three in one folder may share a title of over a line.
