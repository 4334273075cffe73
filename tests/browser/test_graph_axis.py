import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

DRAW = """async ([module, values]) => {
  const { drawGraph } = await import(module);
  const lines = [{ name: "", values, tone: 1 }];
  drawGraph(document.querySelector("main"), { says: "", labels: values.map(() => ""), lines });
}"""


@pytest.mark.once
def test_one_value_or_a_few_close_ones_get_an_axis_of_whole_numbers(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/rules/")
    for values, ticks in [([14.83, 14.8], range(12, 18)), ([0], range(5)), ([1200, 1301], range(1200, 1351, 50))]:
        page.evaluate(DRAW, [static("replays/graph.js"), values])
        expect(page.locator(".graph text[text-anchor=end]")).to_have_text([str(tick) for tick in ticks])
