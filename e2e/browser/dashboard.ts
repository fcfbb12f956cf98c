import { expect, type Locator, type Page } from '@playwright/test';

/** The dashboard, as a user finds things on it. */
export class Dashboard {
  readonly page: Page;
  readonly grid: Locator;
  /** The side panel that is on top. */
  readonly panel: Locator;
  readonly state: Locator;

  constructor(page: Page) {
    this.page = page;
    this.grid = page.getByRole('grid');
    this.panel = page.getByRole('main').getByRole('dialog');
    this.state = page.getByRole('status', { name: 'State of this view' });
  }

  static async open(page: Page, app: { link: string }): Promise<Dashboard> {
    await page.goto(app.link);
    return new Dashboard(page);
  }

  header(column: string): Locator {
    return this.grid.getByRole('columnheader', { name: column, exact: true });
  }

  rowHeader(name: string): Locator {
    return this.page.getByRole('rowheader').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async cell(row: string, column: string): Promise<Locator> {
    const index = await this.header(column).getAttribute('aria-colindex');
    return this.grid
      .getByRole('row')
      .filter({ has: this.rowHeader(row) })
      .locator(`[aria-colindex="${index}"]`);
  }

  /** Waits until each column's cell in a row reads as given. */
  async expectCells(row: string, labels: Record<string, string | RegExp>): Promise<void> {
    for (const [column, label] of Object.entries(labels)) {
      await expect(async () => {
        await expect(await this.cell(row, column)).toHaveAccessibleName(label, { timeout: 500 });
      }, `${row} on ${column}`).toPass({ timeout: 20_000, intervals: [50] });
    }
  }

  async openCell(row: string, column: string): Promise<void> {
    await (await this.cell(row, column)).click();
  }

  button(name: string | RegExp): Locator {
    return this.panel.getByRole('button', { name, exact: true });
  }

  section(name: string): Locator {
    return this.panel.getByRole('region', { name, exact: true });
  }

  /** Gives a node's form a taint or a removal in kubectl's syntax, and opens the preview. */
  async previewTaint(node: string, taint: string): Promise<void> {
    await this.grid.getByRole('button', { name: `Add a taint to ${node}` }).click();
    await this.panel.getByLabel('Key').fill(taint);
    await this.button('Preview').click();
  }

  async previewRemoval(node: string, taint: string): Promise<void> {
    await this.grid.getByRole('button', { name: `Remove ${taint} from ${node}` }).click();
  }

  /** Confirms the open preview, and closes its result. */
  async apply(confirmation?: string): Promise<void> {
    if (confirmation) await this.panel.getByLabel(/to confirm/).fill(confirmation);
    await this.button(/^Apply/).click();
    await this.button('Done').click();
  }
}
