import { Link } from '@tanstack/react-router';
import { useRoute } from '../../api/use-route.ts';
import { keepSource, type View } from '../../state/view.ts';

/** A crashing app is no finding, and an all-clear must not be taken to cover it. */
export function OtherTrouble() {
  const { data } = useRoute('matrix', { show: 'attention', rowCount: 0, columnCount: 0 });
  if (!data?.totalRows) return null;
  return (
    <Link
      to="/"
      search={(view: View): View => ({ ...keepSource(view), show: 'attention' })}
      className="link text-xs"
    >
      Some apps are not running well for other reasons
    </Link>
  );
}
