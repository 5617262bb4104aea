#pragma once

#include "core/engine/teaching/description_layout.h"

#include <vector>

namespace swarmseg {

/// A neural network with one hidden layer, which gives the description of a pixel a score for each class.
/// Without classes, nothing has been learnt yet.
struct TaughtModel {
    static constexpr int hiddenUnits = 32;
    static constexpr int maxClasses = 64;

    Channels channels = {};
    std::vector<ClassId> classes = {}; ///< In rising order.
    /// For each number of a description its weight in every hidden unit, and then their biases.
    std::vector<float> hiddenWeights = {};
    std::vector<float> outputWeights = {}; ///< For each class, the weight of every hidden unit.
    std::vector<float> outputBiases = {};
    bool allowsForLight = false; ///< Else brightness counts as it is.
    double usualDoubt = 0;       ///< The mean over the pixels of the photos that it was taught on.

    bool operator==(const TaughtModel&) const = default;

    bool isEmpty() const { return classes.empty(); }
    /// Whether its sizes agree.
    bool isValid() const;
    /// Why it cannot label a photo of those channels, as the end of a sentence; empty if it can.
    std::string misfitOn(Channels others) const;
    DescriptionLayout layout() const { return {channels}; }
};

} // namespace swarmseg
