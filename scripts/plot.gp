# Plot a histogram file of rollcast, one curve for each strategy and `past`, or each outcome of pix.
# A forfeit counts as all the cells of the board. The other rules should be the same in the whole
# file; plot.py and plot.R also draw sweeps.
#
#   gnuplot -c scripts/plot.gp shots.csv shots.png

if (ARGC != 2) {
    print "usage: gnuplot -c plot.gp HISTOGRAM.csv PICTURE.png"
    exit status 2
}

# Until commas are made separators, the first column is the whole header.
header = ""
stats ARG1 every ::0::0 using (header = strcol(1), 0) nooutput
if (!strstrt(header, ",outcome,moves,count")) {
    print ARG1.": not a histogram file of rollcast"
    exit status 1
}
set datafile separator comma
set datafile columnheaders

# One pass finds the game, the curves, and the range of the bins.
game = ""
curves = " "
past(row) = strstrt(header, ",past,") ? ",past=".strcol("past") : ""
curve(row) = strcol(game eq "battleships" ? "strategy" : "outcome").past(row)
note(name) = strstrt(curves, " ".name." ") ? 0 : (curves = curves.name." ", 0)
stats ARG1 using (game = strcol("game"), \
    strcol("outcome") eq "difference" ? NaN : note(curve(0)) + column("moves")):"count" nooutput

set encoding utf8
set terminal pngcairo size 1000, 600 font ",14" noenhanced
set output ARG2
set title game
set xlabel game eq "ludo" ? "Turns" : game eq "pix" ? "Legs" : "Shots"
set ylabel "Games"
set xrange [STATS_min_x - 1 : STATS_max_x + 1]
set yrange [0:*]
set key outside
set grid

# Okabe and Ito's colour-blind-safe palette.
colours = "#0072B2 #E69F00 #009E73 #D55E00 #56B4E9 #CC79A7 #000000"
set datafile missing NaN
plot for [i = 1:words(curves)] ARG1 \
    using (curve(0) eq word(curves, i) ? column("moves") : NaN):"count" \
    smooth frequency with linespoints linewidth 2 pointtype i pointsize 0.7 \
    linecolor rgb word(colours, (i - 1) % 7 + 1) title word(curves, i)
