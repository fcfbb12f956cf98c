/** The path prefix with no trailing slash. The server writes it into the page's base element. */
export const basePath = () => new URL(document.baseURI).pathname.replace(/\/$/, '');
