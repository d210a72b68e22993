// How this tab shows a diff.

// Its sides are side by side where there is room, unless the tab has been told the opposite.
const ROOM_FOR_TWO = 1600;

export const isOn = (setting) => sessionStorage.getItem(`git-ws ${setting}`) === "true";
export const turn = (setting) => sessionStorage.setItem(`git-ws ${setting}`, !isOn(setting));
export const forServer = () => ({ sides: innerWidth >= ROOM_FOR_TWO !== isOn("flipped") ? "2" : "1", space: isOn("space") });
