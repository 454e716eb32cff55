/** The three calls that need approval on every real backend, and in the recordings of them. */
export const MAILS = ['design', 'sales', 'support'].map((team) => ({ to: `${team}@example.com`, subject: 'Report' }));
