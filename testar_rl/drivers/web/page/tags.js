// TESTAR's widget properties, with the meaning that they have there.

const attribute = (name) => (element) => (config.ignoredAttributes.includes(name) ? "" : attr(element, name));
const tagName = (element) => element.localName;
const isEnabled = (element) => String(!stateObstacle(element));
const indexOf = memo((parent) => new Map([...parent.children].map((child, index) => [child, index])));
const pathOf = memo((element) => {
  const parent = element.parentElement ?? element.parentNode?.host;
  return parent ? [...pathOf(parent), indexOf(element.parentNode).get(element)] : [];
});

const TAGS = {
  Title(element) {
    const label = labelsOf(element).find((each) => each.htmlFor);
    return label?.textContent || attribute("name")(element) || attribute("id")(element);
  },
  Desc: (element) => TAGS.WebName(element),
  ControlType: tagName,
  Role: tagName,
  Path: (element) => `[${pathOf(element).join(", ")}]`,
  Enabled: isEnabled,
  IsEnabled: isEnabled,
  ValuePattern: attribute("href"),
  WebId: attribute("id"),
  WebName: (element) => attribute("name")(element) || ownText(element),
  WebTagName: tagName,
  WebTextContent: ownText,
  WebInnerText: textOf,
  WebTitle: attribute("title"),
  WebHref: attribute("href"),
  WebValue: (element) => (isField(element) ? valueOf(element) : attribute("value")(element)),
  WebStyle: attribute("style"),
  WebTarget: attribute("target"),
  WebAlt: attribute("alt"),
  WebType: attribute("type"),
  WebCssClasses: attribute("class"),
  WebDisplay: (element) => styleOf(element).display,
  WebIsOffScreen: (element) => String(!overlaps(rectOf(element), screenBox(document))),
  WebSrc: attribute("src"),
  WebPlaceholder: attribute("placeholder"),
  WebIsDisabled: (element) => String(Boolean(stateObstacle(element))),
  WebAriaLabel: attribute("aria-label"),
  WebAriaLabelledBy: attribute("aria-labelledby"),
};

const tagsOf = (element) =>
  Object.fromEntries(config.tags.filter((tag) => tag in TAGS).map((tag) => [tag, tidy(TAGS[tag](element), 2000)]));
