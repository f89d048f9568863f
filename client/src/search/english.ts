const wordsIn = (text: string) => text.trim().split(/\s+/);

/** Words that shape a question and say nothing of its answer. */
export const STOP_WORDS = new Set(
  wordsIn(`a about after again also am an and any are as at be been before being both but by can could d did didn
    do does doesn doing don done during each for from had has have having he her hers here him his how i if in into is
    isn it its just ll m many may me might more most much must my of on onto or other our out over re s shall she
    should so some such t than that the their them then there these they this those through to too up us ve very was
    wasn we were what when where whether which while who whom whose why will with would you your`),
);

/** The forms that a stemmer cannot trace to their word: `bought` is `buy`. */
export const IRREGULAR = new Map(
  wordsIn(`become:became begin:began:begun break:broke:broken bring:brought build:built buy:bought catch:caught
    child:children choose:chose:chosen come:came draw:drew:drawn drive:drove:driven eat:ate:eaten fall:fell:fallen
    feel:felt find:found fly:flew:flown forget:forgot:forgotten freeze:froze:frozen get:got:gotten give:gave:given
    go:went:gone:goes grow:grew:grown hang:hung hear:heard hide:hid:hidden hold:held index:indices keep:kept
    know:knew:known lose:lost make:made mean:meant meet:met pay:paid person:people rebuild:rebuilt
    rewrite:rewrote:rewritten run:ran say:said see:saw:seen sell:sold send:sent show:shown sleep:slept
    speak:spoke:spoken spend:spent stick:stuck take:took:taken teach:taught tell:told think:thought
    throw:threw:thrown understand:understood undo:undid:undone win:won write:wrote:written`).flatMap(
    (group) => {
      const [word = "", ...forms] = group.split(":");
      return forms.map((form) => [form, word] as const);
    },
  ),
);

export const MONTHS = wordsIn(
  "january february march april may june july august september october november december",
);
