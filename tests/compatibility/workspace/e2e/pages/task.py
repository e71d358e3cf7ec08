"""The pages of task records, as exploration learned them. Your edits here are kept."""

from support import Form, Pages, Switch


class TaskPages(Pages):
    rows = "#tasks > li"
    title = ".+ · Team board"

    def reach_list(self):
        self.visit_parent()

    def new(self):
        self.stay_on_list()
        return self.new_form()

    def new_form(self):
        return Form(
            self.tab,
            {
                "title": self.page.get_by_role("textbox", name="Title", exact=True),
            },
            send=lambda: self.tab.click(self.page.get_by_role("button", name="Add task", exact=True)),
        )

    def switch_complete(self, item):
        self.find_row(item)
        return Switch(
            self.tab,
            on=self.row(item).get_by_role("button", name="Complete", exact=True),
            off=self.row(item).get_by_role("button", name="Reopen", exact=True),
        )
