"""What the studio's pages open with. The poems are in the public domain."""

SUMS = (
    "sub + marine",
    "curiously - lee",
    "fizz + theology",
    "0.5 * kiki + moon",
    "leaf : leaves :: calf : ?",
    "whisky : whimsy :: frisky : ?",
    "(snorfle + velvet) / 2",
)

BLENDS = (("whisper", "thunder"), ("silence", "cacophony"), ("bouba", "kiki"), ("winter", "summer"))

TINTS = ("kiki", "bouba", "babu", "murmur", "sizzle", "lullaby")

# Robert Frost, 1916
THE_ROAD_NOT_TAKEN = """\
Two roads diverged in a yellow wood,
And sorry I could not travel both
And be one traveler, long I stood
And looked down one as far as I could
To where it bent in the undergrowth;

Then took the other, as just as fair,
And having perhaps the better claim,
Because it was grassy and wanted wear;
Though as for that the passing there
Had worn them really about the same,

And both that morning equally lay
In leaves no step had trodden black.
Oh, I kept the first for another day!
Yet knowing how way leads on to way,
I doubted if I should ever come back.

I shall be telling this with a sigh
Somewhere ages and ages hence:
Two roads diverged in a wood, and I—
I took the one less traveled by,
And that has made all the difference."""

# Samuel Taylor Coleridge, from The Rime of the Ancient Mariner, 1834
THE_FAIR_BREEZE = """\
The fair breeze blew, the white foam flew,
The furrow followed free;
We were the first that ever burst
Into that silent sea.

Down dropt the breeze, the sails dropt down,
’Twas sad as sad could be;
And we did speak only to break
The silence of the sea!

All in a hot and copper sky,
The bloody Sun, at noon,
Right up above the mast did stand,
No bigger than the Moon."""
