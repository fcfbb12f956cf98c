import { Outlet } from '@tanstack/react-router';
import { RevertedNotice } from '../features/changes/reverted-notice.tsx';
import { SourceBanners } from '../features/cluster/source-banners.tsx';
import { Panels } from './panels.tsx';
import { PageGuard, ShellExtras } from './slots.tsx';
import { TopBar } from './top-bar.tsx';

export function Shell() {
  return (
    <div className="flex h-dvh flex-col">
      <TopBar />
      <main className="flex min-h-0 flex-1 flex-col">
        <SourceBanners />
        <RevertedNotice />
        <div className="group/work relative flex min-h-0 flex-1">
          {/* On a phone a panel covers the page, which must then be out of Tab's reach too. */}
          <div className="flex min-w-0 flex-1 flex-col max-md:group-has-[[role=dialog]]/work:invisible">
            <PageGuard>
              <Outlet />
            </PageGuard>
          </div>
          <Panels />
        </div>
      </main>
      <ShellExtras />
    </div>
  );
}
