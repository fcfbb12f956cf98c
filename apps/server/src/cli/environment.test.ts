import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { accessToken, applyEnvironment } from './environment.ts';
import { globalOptions } from './flags.ts';

function flagsOf(args, env) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  for (const option of globalOptions()) program.addOption(option);
  applyEnvironment(program.parse(args, { from: 'user' }), env);
  return program.opts();
}

describe('flags and their variables', () => {
  it.each([
    [[], {}, { host: '127.0.0.1', port: 8420, open: true }],
    [[], { TAINTVIEW_PORT: '9000', TAINTVIEW_HOST: '::1' }, { port: 9000, host: '::1' }],
    [['--port', '1'], { TAINTVIEW_PORT: 'nonsense' }, { port: 1 }],
    [[], { TAINTVIEW_HOST: '', TAINTVIEW_PORT: ' ' }, { host: '127.0.0.1', port: 8420 }],
    [[], { TAINTVIEW_READ_ONLY: 'TRUE', TAINTVIEW_NO_OPEN: '1' }, { readOnly: true, open: false }],
    [[], { TAINTVIEW_READ_ONLY: 'false', TAINTVIEW_NO_OPEN: '0' }, { readOnly: false, open: true }],
    [['--read-only'], { TAINTVIEW_READ_ONLY: 'false' }, { readOnly: true }],
    [
      [],
      { TAINTVIEW_ALLOW_HOST: 'NAS.lan:8420, https://tv.example/x' },
      { allowHost: ['nas.lan', 'tv.example'] },
    ],
    [['--allow-host', 'a', '--allow-host', '[fd00::5]'], {}, { allowHost: ['a', '[fd00::5]'] }],
    [[], { TAINTVIEW_BASE_PATH: 'tools/tv/' }, { basePath: '/tools/tv' }],
    [['--base-path', '/'], {}, { basePath: '' }],
    [[], { TAINTVIEW_FILE: 'a.txt', TAINTVIEW_DEMO: 'false' }, { file: ['a.txt'] }],
  ])('reads %j with %j', (args, env, expected) => {
    expect(flagsOf(args, env)).toMatchObject(expected);
  });

  it('lets a source named by a flag overrule one named by a variable', () => {
    expect(flagsOf(['--demo'], { TAINTVIEW_KUBECONFIG: 'config' })).not.toHaveProperty('kubeconfig');
    expect(flagsOf(['--context', 'a'], { TAINTVIEW_KUBECONFIG: 'config' }).kubeconfig).toBe('config');
  });

  it.each([
    [[], { TAINTVIEW_READ_ONLY: 'ture' }, /TAINTVIEW_READ_ONLY.*true or false/],
    [[], { TAINTVIEW_PORT: 'tcp://192.0.2.1:8420' }, /TAINTVIEW_PORT.*whole number/],
    [[], { TAINTVIEW_LOG_LEVEL: 'loud' }, /TAINTVIEW_LOG_LEVEL.*debug/],
    [['--port', '65536'], {}, /--port/],
    [['--host', ''], {}, /empty/],
    [['--context', ''], {}, /empty/],
    [['--allow-host', '*'], {}, /in full/],
    [['--base-path', '/a"><script>'], {}, /letters, digits/],
    [['--base-path', '/a/../b'], {}, /letters, digits/],
    [['--demo', '-f', 'a.txt'], {}, /--file and --demo/],
  ])('refuses %j with %j', (args, env, message) => {
    expect(() => flagsOf(args, env)).toThrow(message);
  });
});

describe('the access token', () => {
  it('is random when the variable is unset or empty', () => {
    const [first, second] = [accessToken({}), accessToken({ TAINTVIEW_TOKEN: '' })];
    expect(second.token).toMatch(/^[\w-]{32}$/);
    expect(second.token).not.toBe(first.token);
  });

  it('loses the newline of the file that it came from', () => {
    expect(accessToken({ TAINTVIEW_TOKEN: 'abc\n' })).toEqual({ token: 'abc', generated: false });
  });

  it('is refused if no header could carry it', () => {
    expect(() => accessToken({ TAINTVIEW_TOKEN: 'two words' })).toThrow(/printable ASCII/);
  });
});
