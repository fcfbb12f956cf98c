/** The question that each part of a finding answers. */
export const QUESTIONS = {
  meaning: 'What is it?',
  action: 'Is it bad?',
  fixes: 'What do I do?',
  prevention: 'How do I avoid it?',
  evidence: 'How do we know?',
  subjects: 'Where?',
};
