#!/usr/bin/env Rscript
# Plot a histogram file of rollcast, one curve for each strategy, outcome of pix and set of rules.
# A forfeit counts as all the cells of the board.
#
#   Rscript scripts/plot.R shots.csv shots.png

args <- commandArgs(trailingOnly = TRUE)
if (length(args) != 2) stop("usage: Rscript plot.R HISTOGRAM.csv PICTURE.png")

# Names stay text, since a bot may be called 007 or NA.
bins <- read.csv(args[1], colClasses = "character", na.strings = "", encoding = "UTF-8")
if (!all(c("game", "outcome", "moves", "count") %in% names(bins)) || nrow(bins) == 0) {
  stop(args[1], ": not a histogram file of rollcast")
}
bins <- bins[bins$outcome != "difference", ]
game <- bins$game[1]
bins$moves <- as.numeric(bins$moves)

# A curve is named by the rules that differ within the file, such as `past`.
curve <- if (game == "battleships") bins$strategy else bins$outcome
for (rule in setdiff(names(bins)[3:(match("revision", names(bins)) - 1)], "strategy")) {
  if (length(unique(bins[[rule]])) > 1) curve <- paste0(curve, ", ", rule, " ", bins[[rule]])
}

# A column for each curve, with the empty bins that the file leaves out.
moves <- seq(min(bins$moves) - 1, max(bins$moves) + 1)
games <- tapply(as.numeric(bins$count), list(factor(bins$moves, moves), curve), sum, default = 0)

# Okabe and Ito's colour-blind-safe palette.
colours <- c("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#000000")
png(gsub("%", "%%", args[2], fixed = TRUE), width = 1000, height = 600, res = 120)
matplot(moves - 0.5, games,
  type = "s", lty = 1, lwd = 2, col = colours, main = game, ylab = "Games",
  xlab = c(ludo = "Turns", pix = "Legs", battleships = "Shots")[[game]]
)
legend(if (game == "battleships") "topleft" else "topright",
  legend = colnames(games), col = colours, lwd = 2, bty = "n"
)
invisible(dev.off())
