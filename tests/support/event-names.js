/** The smallest folding: its model is the list of the events' names. */
export const eventNames = {
  fromView: (view) => [...view],
  copy: (names) => [...names],
  apply: (names, [, name]) => names.push(name),
};
