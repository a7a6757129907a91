import type { Shell } from "../shell";
import type { View } from "../view";
import { InputsContext, ShellContext } from "./context";
import { Question } from "./dialog";
import { List } from "./list";
import { Manual } from "./manual";
import { Menu } from "./menu";
import { Sheets } from "./sheets";
import { Stage } from "./stage";

export function Root({ shell }: { shell: Shell }) {
  const { view } = shell.frame;
  return (
    <ShellContext.Provider value={shell}>
      <InputsContext.Provider value={shell}>
        <Screen view={view} />
        {view.dialog ? <Question key={view.dialog.title} dialog={view.dialog} /> : <Sheets />}
        <div role="status" class="unseen">
          {announcement(view)}
        </div>
        <div role="alert" class="toast">
          {shell.toast}
        </div>
      </InputsContext.Provider>
    </ShellContext.Provider>
  );
}

/** A menu's items have the browser's focus, and would otherwise be read out twice. */
function announcement({ screen, notes, announcement }: View): string {
  return "Menu" in screen ? notes.map(({ text }) => text).join(" ") : announcement;
}

function Screen({ view }: { view: View }) {
  const { screen } = view;
  if ("Menu" in screen && screen.Menu.is_list) return <List menu={screen.Menu} view={view} />;
  if ("Menu" in screen) return <Menu menu={screen.Menu} view={view} />;
  if ("Manual" in screen) return <Manual page={screen.Manual} view={view} />;
  if ("Game" in screen) return <Stage key="game" stage={screen.Game} view={view} />;
  return <Stage key="viewer" stage={screen.Viewer} view={view} />;
}
