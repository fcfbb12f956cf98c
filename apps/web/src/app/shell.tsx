import { Outlet, useLocation } from '@tanstack/react-router';
import { RevertedNotice } from '../features/changes/reverted-notice.tsx';
import { SourceBanners } from '../features/cluster/source-banners.tsx';
import { CleanupDialog } from '../features/findings/cleanup-dialog.tsx';
import { DropAnywhere } from '../features/import/drop-anywhere.tsx';
import { RequireInput } from '../features/import/require-input.tsx';
import { Panels } from './panels.tsx';
import { TopBar } from './top-bar.tsx';

export function Shell() {
  // The check page takes dropped files itself.
  const checking = useLocation({ select: ({ pathname }) => pathname === '/check' });
  return (
    <div className="flex h-dvh flex-col">
      <TopBar />
      <main className="flex min-h-0 flex-1 flex-col">
        <SourceBanners />
        <RevertedNotice />
        <div className="group/work relative flex min-h-0 flex-1">
          {/* On a phone a panel covers the page, which must then be out of Tab's reach too. */}
          <div className="flex min-w-0 flex-1 flex-col max-md:group-has-[[role=dialog]]/work:invisible">
            <RequireInput>
              <Outlet />
            </RequireInput>
          </div>
          <Panels />
        </div>
      </main>
      <CleanupDialog />
      {!checking && <DropAnywhere />}
    </div>
  );
}
