console.log('imported');
export const value = await Promise.resolve(7);
