from surveyor.sensors.elements import read_elements

PAGE = """
<form id=join><label>Password <input type=password name=pw value=hunter22 data-testid=secret></label></form>
<div id=host></div><a href=#top hidden>Top</a><iframe srcdoc="<button>Pay</button>"></iframe>
<script>host.attachShadow({mode: "open"}).innerHTML = "<button class='big red'>Join</button>"</script>
"""


def test_a_page_is_read_through_shadow_roots_and_frames_without_what_was_typed(browser):
    page = browser.new_page()
    page.set_content(PAGE)
    elements = read_elements(page)
    named = {one.name: one for one in elements if one.role}
    field = named["Password"]
    assert (field.role, field.field_name, field.test_id) == ("textbox", "pw", "secret")
    assert field.id_xpath == "//*[@id='join']/label[1]/input[1]"
    assert (named["Join"].classes, named["Join"].frames) == (["big", "red"], [])
    assert named["Pay"].frames == ["about:srcdoc"]
    assert named["Top"].hidden
    assert "hunter22" not in repr(elements)
