#pragma once

#include "core/engine/classes/class_grid.h"
#include "core/engine/classes/legend.h"

#include <map>
#include <vector>

namespace swarmseg {

/// A class that the user has named, recoloured, merged or left out. Its id, its colour and its meaning last
/// from run to run.
struct LastingClass {
    ClassStyle style = {};
    Color meanColor{};                ///< As it was when the class was made, or last merged.
    std::vector<Color> examples = {}; ///< The colours of the clusters or regions that it was made of.

    bool operator==(const LastingClass&) const = default;

    /// Whether it is just one cluster or region, of which the user has said nothing.
    bool isLikePlain() const { return style == ClassStyle() && examples.size() == 1; }
};

/// The classes that the user has picked to work on. Regions are remembered by their pieces, so the same
/// pixels stay selected at any detail.
struct Selection {
    std::vector<ClassId> ids = {};
    std::vector<Key> pieces = {}; ///< In rising order.
    int regionCount = 0;          ///< How many regions those pieces were when they were selected.

    /// Likewise among selected objects. Marks go to the last.
    std::vector<ClassId> objects = {};

    static Selection of(const std::vector<ClassId>& ids, const Legend& legend, const Partition& partition);
    bool operator==(const Selection&) const = default;
};

/// What the user has made of the clusters or regions of a photo. A cluster or region that is in no lasting
/// class is a plain class of its own.
struct Classes {

    std::map<ClassId, LastingClass> lasting = {};
    /// The lasting class of each unit that has been decided; 0 for one that is plain.
    std::map<Key, ClassId> classOfUnit = {};
    /// The numbers that the plain classes had when the user last edited, by the key of their first unit.
    std::map<Key, ClassId> plainNumbers = {};
    /// The colours of those. Where the grid cannot tell, a part goes by the example nearest to its colour.
    std::vector<Color> plainExamples = {};
    ClassGrid grid = {};
    /// If they came with a recipe: its error on the photos that it was made on.
    std::optional<double> recipeMse = std::nullopt;

    bool operator==(const Classes&) const = default;

    bool isEdited() const { return !lasting.empty(); }
    /// Quick: it reads no more pixels than the grid has.
    Legend legendOf(const Partition& partition, const Selection& selection = {}) const;
};

} // namespace swarmseg
