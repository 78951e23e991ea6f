new Intl.NumberFormat().format(1);
new Intl.PluralRules().select(1);
new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" }).format(0);
close();
