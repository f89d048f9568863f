/** A time as the clock on the wall shows it, in the padded parts that agents name files with. */
export function localDate(time: Date) {
  const iso = new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, -1);
  const [year = "", month = "", day = "", hour = "", minute = ""] = iso.split(/\D/);
  return { iso, year, month, day, hour, minute };
}
