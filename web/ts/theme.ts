// The light or dark theme. It follows the system until the user chooses the other one.

const KEY = "ulpwise.v1.theme";
const root = document.documentElement;

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (theme === system) delete root.dataset.theme;
  else root.dataset.theme = theme;
  withStorage((storage) =>
    theme === system ? storage.removeItem(KEY) : storage.setItem(KEY, theme),
  );
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Where storage is refused, the choice lasts until the page closes.
  }
}

withStorage((storage) => {
  const theme = storage.getItem(KEY);
  if (theme) root.dataset.theme = theme;
});
