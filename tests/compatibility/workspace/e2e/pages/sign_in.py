"""The way in and the way out, as exploration learned them. Your edits here are kept."""

from support import Form, SignInPage


class SignIn(SignInPage):
    home = ""

    def form(self):
        self.tab.open("")
        return Form(
            self.tab,
            {
                "username": self.page.get_by_role("textbox", name="Username", exact=True),
                "password": self.page.get_by_role("textbox", name="Password", exact=True),
            },
            send=lambda: self.tab.click(self.page.get_by_role("button", name="Sign in", exact=True)),
        )

    def leave(self):
        self.tab.open("")
        self.tab.click(self.page.get_by_role("button", name="Sign out", exact=True))
