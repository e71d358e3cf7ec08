import pytest

from surveyor.tasks.heal.foreign import touches_only_locators

PYTHON = """\
SEND = "#send"
NOTE = "#note"

def link(scope, name):
    return scope.get_by_role("link", name=name)

def search(page, text):
    page.get_by_placeholder(text).fill(f"{text}!")

def see(page, name):
    expect(link(page, name)).to_be_visible()

def test_it(page, form):
    page.get_by_label("Email").fill("ann@example.org")
    page.fill("#city", "Oslo")
    form.fill("Ann", "Lee")
    page.locator(SEND).click()
    page.locator(NOTE).fill(NOTE)
    link(page, "Groups").click()
    search(page, "Rice")
    see(page, "Admin")
    page.locator("li", has_text="Salt").click()
    done = page.get_by_role("heading", name="Done")
    expect(done).to_be_visible()
    expect(page.get_by_text("Saved")).to_be_visible()
    expect(page.get_by_text("Paid", exact=True)).to_be_visible()
    expect(page.locator("#total")).to_have_text("3")
    expect(page.get_by_label("Town")).to_have_value("Oslo")
    expect(page.locator("text=Oops")).to_have_count(0)
    assert link(page, "Users").count() == 0
"""
TYPESCRIPT = """\
const SEND = '#send';
const link = (scope, name) => scope.getByRole('link', { name });
test('it works', async ({ page }) => {
  await page.getByLabel('Email').fill('ann@example.org');
  await page.locator(SEND).click();
  await link(page, 'Groups').click();
  await page.getByRole('checkbox', { name: 'Agree', checked: false }).click();
  await expect(page.getByText('Saved')).not.toBeVisible();
  await expect(page.locator('#total')).toHaveText('3');
  expect(await page.getByRole('link', { name: 'Users' }).count()).toBe(0);
});
"""


def allows(old, new):
    [(path, text)] = [pair for pair in {"test_it.py": PYTHON, "it.spec.ts": TYPESCRIPT}.items() if old in pair[1]]
    return touches_only_locators(path, text, text.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Email"', '"E-mail", exact=True'),
        ('get_by_label("Email")', 'get_by_role("textbox", name="Mail")'),
        ('"#city"', '"#town"'),
        ('"#send"', '"#submit"'),
        ('"Groups"', '"Teams"'),
        ('"link"', '"button"'),
        ('"#total"', '"#sum"'),
        ('"Town"', '"City"'),
        ("getByLabel('Email')", "getByRole('textbox', { name: 'Mail' })"),
        ("'#send'", "'#submit'"),
        ("'Groups'", "'Teams'"),
        ("'#total'", "'#sum'"),
    ],
)
def test_how_an_element_is_found_may_change(old, new):
    assert allows(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"ann@example.org"', '"bob@example.org"'),
        ('"#city", "Oslo"', '"#city", "Rome"'),
        ('"Ann"', '"Bob"'),
        ('"#note"', '"#memo"'),
        ('"Rice"', '"Corn"'),
        ('"Salt"', '"Corn"'),
        ('"Admin"', '"Other"'),
        ('"Done"', '"Failed"'),
        ('"Saved"', '"Error"'),
        ('"Paid", exact=True', '"Paid"'),
        ('get_by_text("Saved")', 'locator("body")'),
        ('get_by_text("Saved")', 'get_by_title("Saved")'),
        ("'link', { name: 'Users'", "'img', { name: 'Users'"),
        ("text=Oops", "text=Never"),
        ('"Users"', '"Nobody"'),
        ('"3"', '"4"'),
        ('"Groups")', '"Groups").first'),
        ('"#send"', '"#send >> nth=0"'),
        ('"Email"', "__import__('os').getcwd()"),
        ("def test_it", "@skip\ndef test_it"),
        ("def see(", "def see(("),
        ("'ann@example.org'", "'bob@example.org'"),
        ("'it works'", "'it does'"),
        ("checked: false", "checked: true"),
        ("'Saved'", "'Never'"),
        (".not.toBe", ".toBe"),
        ("'Users'", "'Nobody'"),
        ("getByLabel('Email')", "getByLabel('Email').first()"),
    ],
)
def test_nothing_else_may(old, new):
    assert not allows(old, new)


@pytest.mark.parametrize(("path", "text"), [("test_it.py", PYTHON), ("it.spec.ts", TYPESCRIPT)])
def test_a_file_saved_on_windows_is_judged_the_same(path, text):
    saved = "\ufeff" + text.replace("Email", "Émail 📧").replace("\n", "\r\n").replace("    ", "\t")
    assert touches_only_locators(path, saved, saved.replace("#total", "#sum"))
    assert not touches_only_locators(path, saved, saved.replace("ann@", "bob@"))


def test_a_file_in_another_language_is_not_vouched_for():
    assert not touches_only_locators("data.yaml", "a: 1", "a: 2")
