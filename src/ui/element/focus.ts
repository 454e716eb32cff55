/** Whether focus has gone for good. In Safari a press gives a button no focus, so the pointer counts too. */
export function hasLeft({ currentTarget, relatedTarget }: FocusEvent): boolean {
  const box = currentTarget as Element;
  return !box.contains(relatedTarget as Node) && !box.matches(':hover');
}
