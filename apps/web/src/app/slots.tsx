import type { Finding } from '@taintview/api';
import type { ReactNode } from 'react';
import type { Transport } from '../api/transport.ts';

export const FindingsPage = () => null;
export const ImportPage = () => null;
export const CheckPage = () => null;
export const FindingsStrip = () => null;
export const FindingList = (_: { findings: readonly Finding[] }) => null;
export const pastedTransport: Transport | null = null;
export const ShellExtras = () => null;
export const PageGuard = ({ children }: { children: ReactNode }) => children;
