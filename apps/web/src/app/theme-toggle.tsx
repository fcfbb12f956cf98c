import { Monitor, Moon, Sun } from 'lucide-react';
import { useState } from 'react';
import { applyTheme, savedTheme } from '../state/theme.ts';
import { Button } from '../ui/button.tsx';

const STEPS = {
  system: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

export function ThemeToggle() {
  const [theme, setTheme] = useState(savedTheme);
  const { icon, next } = STEPS[theme];
  function advance() {
    applyTheme(next);
    setTheme(next);
  }
  return (
    <Button variant="ghost" icon={icon} aria-label={`Theme: ${theme}. Switch to ${next}`} onClick={advance} />
  );
}
