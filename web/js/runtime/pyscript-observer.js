// PyScript watches the whole document for new scripts and `py-*` attributes, with an XPath query for
// each element that is added, such as every marker of a plot. Our one script is there before it loads.
export class MutationObserver {
  observe() {}
}
