#pragma once

#include "core/engine/image/class_map.h"

#include <stop_token>

namespace swarmseg {

/// How two labellings of the same things overlap: their contingency table. What either leaves out is skipped.
struct Overlap {
    struct Cell {
        ClassId first;
        ClassId second;
        double count;
    };

    std::vector<Cell> cells;        ///< Those that are not empty, in order.
    std::vector<double> firstSizes; ///< By class; the place of 0 is unused.
    std::vector<double> secondSizes;
    double total = 0;
};

/// Looks at every `step`th pixel of every `step`th row.
Overlap overlapOf(const ClassMap& first, const ClassMap& second, int step = 1,
                  const std::stop_token& cancel = {});

/// Hubert and Arabie 1985: 1 for the same partition, about 0 for unrelated ones.
double adjustedRand(const Overlap& overlap);

/// For each class of the first labelling, its partner in the second under the one-to-one matching with the
/// most overlap. Those left over get numbers beyond the second's.
std::vector<ClassId> matchClasses(const Overlap& overlap);
/// Likewise, from a sample of the pixels.
std::vector<ClassId> matchOnSample(const ClassMap& classes, const ClassMap& reference);

/// The share that has the same class in both under that matching.
double accuracy(const Overlap& overlap);

/// For each class of the second labelling the F1 score of its best match, averaged by size.
double fMeasure(const Overlap& overlap);

/// How close a labelling is to one that a person drew, as the Berkeley benchmark measures it.
struct Likeness {
    double rand = 0;      ///< The share of pairs on which both agree, same region or not.
    double variation = 0; ///< Of information, in bits.
    double covering = 0;  ///< For each true region, its best intersection over union, averaged by size.

    Likeness& operator+=(const Likeness& other)
    {
        return *this = {rand + other.rand, variation + other.variation, covering + other.covering};
    }
};

/// The second labelling is the truth. Not numbers if the two share no pixel.
Likeness likenessOf(const Overlap& overlap);
/// The mean over several truths.
Likeness likenessOf(const ClassMap& classes, std::span<const ClassMap> truths,
                    const std::stop_token& cancel = {});

} // namespace swarmseg
