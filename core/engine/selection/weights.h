// The constants of selecting; docs/selecting.md says how they were chosen. A *gain* is what taking one pixel
// is worth, and a *score* is a log likelihood. Lengths are in the pixels of a picture of `referencePixels`.
#pragma once

namespace swarmseg::weights {

constexpr float referencePixels = 154'000;

// Pieces and their colours.
constexpr float pieceSide = 6;
constexpr float markerSlack = 8;
constexpr int colorClusters = 96;
constexpr int mergingClusters = 24;
constexpr float hue = 1.8F;           ///< Against lightness.
constexpr float clusterSpread = 23;   ///< The squared distance at which clusters stop sharing their counts.
constexpr float bottomOfFrame = 0.5F; ///< Against the other three sides, since objects often stand on it.

// The borders between pieces.
constexpr float middleMergeCost = 1.1F; ///< A border whose sides merge at this cost has a height of a half.
constexpr float heightSteepness = 0.43F;
constexpr float crossingHeight = 0.78F;    ///< What a geodesic path pays for the height of a border,
constexpr float crossingColor = 0.0019F;   ///< for each unit of difference in colour,
constexpr float crossingPicture = 0.0018F; ///< and for each pixel of its length.
constexpr float weakeningHeight = 4.1F;    ///< The hold of a border falls exponentially with its height,
constexpr float weakeningColor = 0.043F;   ///< with the difference in colour,
constexpr float weakeningCue = 0.06F;      ///< and with the border cue,
constexpr float minimumHold = 0.014F;      ///< down to this.

// Geodesic distances.
constexpr float nearEnough = 0.063F; ///< Added to each before their ratio is taken.
constexpr float nearnessCap = 2.7F;
constexpr float evenDistance = 0.1F;    ///< No real border lies within this.
constexpr float beliefSharpness = 2.1F; ///< Turns their log ratio into a first belief.
constexpr float beliefKept = 0.57F;     ///< Against the vote of a round.

/// How a colour model weighs near against far.
struct ColorReach {
    float distance; ///< Over which the weight of a piece falls to 1/e.
    float global;   ///< The weight of the whole picture, against that of the surroundings.
    float floor;    ///< That of a flat histogram.
};

constexpr float colorCell = 32;
constexpr float maxColorCells = 64; ///< Along the longer side.
constexpr ColorReach takenColors{150, 0.49F, 0.041F};
constexpr ColorReach settledColors{140, 0.27F, 0.057F};
constexpr ColorReach borderColors{64, 0.57F, 0.035F};
constexpr float textureFloor = 0.01F;
constexpr float rivalColors = 8; ///< How many times a piece counts that is marked for the other side.
constexpr float settledAmongTaken = 0.012F; ///< How much what is settled counts among the colours to take.

/// What differs with the kind of mark, and with what came before it.
struct Situation {
    float hold; ///< The cost of cutting one pixel's length where there is no border at all.
    // Gains: for each unit of three log ratios, and for any pixel.
    float nearness;
    float color;
    float texture;
    float bias;
    float biasStep;      ///< From one cut of a series to the next.
    float frame;         ///< The cost of each pixel's length along the edge of the picture.
    float frameDistance; ///< The geodesic distance at which that edge stands for the backdrop.
    // Scores: for the mean height of the border, against the log of its mean hold, and against that of its
    // length.
    float highBorder;
    float weakBorder;
    float compactness = 0;
    float beliefInGain = 0; ///< How much the first belief goes by the gain.
    // Gains around a click or a stroke: a loss with the log of the distance, and a disc with a soft rim.
    float distance = 0;
    float disc = 0;
    float discRadius = 0;
    float discSharpness = 0;
    float centredMark = 0; ///< The score for the log of the mark's depth, against the greatest depth.
};

constexpr Situation opening{.hold = 100,
                            .nearness = 0.24F,
                            .color = 0.67F,
                            .texture = 0.21F,
                            .bias = -0.13F,
                            .biasStep = 0.24F,
                            .frame = 29,
                            .frameDistance = 0.63F,
                            .highBorder = 4.1F,
                            .weakBorder = 1.3F,
                            .compactness = 1.1F,
                            .distance = 0.09F,
                            .disc = 0.57F,
                            .discRadius = 0.74F,
                            .discSharpness = 2.1F,
                            .centredMark = 6.4F};
constexpr Situation strokesOnBothSides{.hold = 26,
                                       .nearness = 1.1F,
                                       .color = 1.1F,
                                       .texture = 0.83F,
                                       .bias = -0.45F,
                                       .biasStep = 0.5F,
                                       .frame = 25,
                                       .frameDistance = 6.2F,
                                       .highBorder = 13,
                                       .weakBorder = 2.2F,
                                       .compactness = 0.26F};
constexpr Situation loop{.hold = 190,
                         .nearness = 0.37F,
                         .color = 0.85F,
                         .texture = 0.88F,
                         .bias = -0.34F,
                         .biasStep = 0.21F,
                         .frame = 4.5F,
                         .frameDistance = 1.8F,
                         .highBorder = 11,
                         .weakBorder = 2.1F,
                         .compactness = -0.29F,
                         .beliefInGain = 1.6F};
constexpr Situation mending{.hold = 120,
                            .nearness = 0.081F,
                            .color = 0.62F,
                            .texture = 0.48F,
                            .bias = 0.21F,
                            .biasStep = 0.36F,
                            .frame = 7.6F,
                            .frameDistance = 0.39F,
                            .highBorder = 1.3F,
                            .weakBorder = 1.2F,
                            .distance = 0.26F,
                            .disc = 2.7F,
                            .discRadius = 0.79F,
                            .discSharpness = 8.6F,
                            .centredMark = 13};
constexpr float unusualBias = 0.085F; ///< The score lost with the square of the steps from the usual bias.
constexpr float usualHold = 50;
constexpr float frameAsBorder =
    0.1F; ///< How much of the edge of the picture counts as a border with full hold.
constexpr float openingRadius = 16;

// A loop.
constexpr float barredShare = 0.27F; ///< A piece with more than this beyond the loop counts as backdrop,
constexpr float partlyBarred = 6.8F; ///< and loses this gain.
constexpr float middleOfLoop = 0.31F;
constexpr float loopMargin = 11;    ///< What people usually leave around the object.
constexpr float gapInLoop = 12;     ///< The score lost for a wider margin, as a share of the loop,
constexpr float crowdedLoop = 12;   ///< and for a narrower one.
constexpr float standingOut = 0.1F; ///< With a lower log ratio of its colours, an object is no object.

// Mending.
struct Side {
    float bias;
    float settledColor; ///< The gain for the log ratio of the colours that are settled.
};

constexpr Side keeping{0, 0.23F};
constexpr Side removing{-0.29F, 0.019F};
constexpr float nearnessOfAllies = 0.19F;
constexpr float frameWhenRemoving = 1.1F;
constexpr float strokeClearance = 0.68F; ///< A stroke tells less of the size than a click does.
constexpr float addedRadius = 4.1F;
constexpr float addedClearance = 5.5F;
constexpr float wholeClearance = 18; ///< A mark with this clearance has a scale of 1.
constexpr float scaleExponent = 1.2F;
constexpr float filledClearance = 0.9F; ///< The score for the log of the share of it that is taken.
constexpr float biasWithoutDisc = -0.36F;
constexpr float scaleWithoutDisc = 0.44F;
constexpr float scoreWithoutDisc = -1.1F;

// The cut through pixels. Its lengths are in those of the picture itself.
constexpr float pixelColor = 0.38F;
constexpr float pixelDepth = 0.15F; ///< The gain for each pixel of depth within the pieces.
constexpr float pixelBias = 0.24F;  ///< Towards the object.
constexpr float pixelHold = 2.3F;
constexpr float pixelMinimumHold = 0.087F;
constexpr float pixelContrast = 0.019F;
constexpr float pixelHue = 2.3F;
constexpr float pixelCue = 0.041F;
constexpr float pixelDisc = 1.3F;
constexpr float pixelDiscRadius = 1.1F;
constexpr float pixelAddedClearance = 0.63F;
constexpr float pixelReach = 17; ///< From the mark.

} // namespace swarmseg::weights
