// Some signs by themselves, to learn whether the fonts have them.

#import "style.typ": *

#text(font: fonts, given.signs.join(" "))
