"""The pages of project records, as exploration learned them. Your edits here are kept."""

import re

from support import Form, Item, Option, Pages


class ProjectPages(Pages):
    rows = "#projects > li"
    title = "Projects · Team board"

    def reach_list(self):
        self.tab.open("")

    def link(self, row):
        return row.get_by_role("link", name=re.compile("svq[a-z]{8}"))

    def new(self):
        self.tab.open("projects/new")
        return self.new_form()

    def new_form(self):
        return Form(
            self.tab,
            {
                "name": self.page.get_by_role("textbox", name="Name", exact=True),
                "description": self.page.get_by_role("textbox", name="Description", exact=True),
            },
            send=lambda: self.tab.click(self.page.get_by_role("button", name="Save", exact=True)),
        )

    def edit(self, item):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Settings", exact=True))
        return self.edit_form(item)

    def edit_form(self, item):
        return Form(
            self.tab,
            {
                "name": self.page.get_by_role("textbox", name="Name", exact=True),
                "description": self.page.get_by_role("textbox", name="Description", exact=True),
            },
            send=lambda: self.tab.click(self.page.get_by_role("button", name="Save", exact=True)),
        )

    def delete(self, item):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Settings", exact=True))
        self.tab.click(self.page.get_by_role("link", name="Delete project", exact=True))
        with self.writing():
            self.tab.click(self.page.get_by_role("button", name="Yes, delete it", exact=True))

    def ask_to_delete(self, item):
        with self.tab.declining_dialogs():
            self.visit(item)
            self.tab.click(self.page.get_by_role("link", name="Settings", exact=True))
            self.tab.click(self.page.get_by_role("link", name="Delete project", exact=True))

    def address_of_settings(self, item):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Settings", exact=True))
        return self.page.url

    def address_of_members(self, item):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Members", exact=True))
        return self.page.url

    def grant(self, item, member):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Members", exact=True))
        form = Form(
            self.tab,
            {
                "member": self.page.get_by_role("combobox", name="Person", exact=True),
            },
            send=lambda: self.tab.click(self.page.get_by_role("button", name="Add member", exact=True)),
        )
        form.fill(Item({"member": Option(member.username)})).submit()

    def revoke(self, item, member):
        self.visit(item)
        self.tab.click(self.page.get_by_role("link", name="Members", exact=True))
        with self.writing():
            self.tab.click(self.beside(self.page.get_by_role("button", name="Remove", exact=True), member))
