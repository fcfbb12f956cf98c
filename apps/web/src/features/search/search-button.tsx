import { Search } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { SearchDialog } from './search-dialog.tsx';

const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof HTMLElement &&
  target.matches('textarea, select, input:not([type=checkbox], [type=radio])');

export function SearchButton() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function openOnSlash(event: KeyboardEvent) {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping(event)) return;
      event.preventDefault();
      setOpen(true);
    }
    document.addEventListener('keydown', openOnSlash);
    return () => document.removeEventListener('keydown', openOnSlash);
  }, []);
  return (
    <>
      <Button
        icon={Search}
        aria-label="Search"
        aria-keyshortcuts="/"
        onClick={() => setOpen(true)}
        className="max-lg:px-2"
      >
        <span className="pr-10 font-normal text-muted max-lg:hidden">Search</span>
        <kbd className="rounded border bg-subtle px-1.5 font-sans text-2xs text-muted max-lg:hidden">/</kbd>
      </Button>
      {open && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
