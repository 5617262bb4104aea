#pragma once

#include "core/engine/classes/classes.h"

#include <functional>
#include <set>
#include <utility>
#include <vector>

namespace swarmseg {

/// Changes the selected classes of one run, and selects what becomes of them. Make one for each change.
class ClassEditor {
public:
    /// `legend` is what the user sees of `partition`. In a kept run, only a class that covers nearly the same
    /// pixels as an edited one follows it.
    ClassEditor(Classes& classes, Selection& selection, const Partition& partition, const Legend& legend,
                const std::vector<const Partition*>& keptRuns = {});

    /// A class that is left with nothing said of it becomes plain again, unless it is among `painted`.
    void restyle(const std::function<void(ClassStyle&)>& change, const std::set<ClassId>& painted = {});
    /// Changes nothing but that they last, so that strokes can refer to them.
    void keep();
    /// A class that has no pixel until some are painted.
    void addEmpty(const std::string& name);

    /// Into the first that has a name, else the first that lasts, else the first. No other number changes.
    void merge();
    /// Makes each of their clusters or regions a plain class again.
    void split();

    /// The classes that have gone, each with the one that it was merged into, or 0.
    const std::map<ClassId, ClassId>& successors() const { return successors_; }

private:
    void record(const Partition& partition, const Legend& legend);
    void reopenPiecesOfAbsentClasses();
    void makeSelectedLast();
    void makeLast(const ShownClass& shown);
    void addCounterparts(const Partition& kept, const Legend& theirs, ClassId id);
    /// Gives the units and grid points of a lasting class to another, or to none if `to` is 0.
    void dissolve(ClassId from, ClassId to);
    void select(const std::vector<ClassId>& ids);

    Classes& classes_;
    Selection& selection_;
    const Partition& partition_;
    const Legend& legend_;
    std::map<ClassId, ClassId> successors_;
    std::vector<std::pair<const Partition*, Legend>> keptRuns_; ///< With their classes before the change.
    std::vector<ClassId> classAtPoint_; ///< Of the legend, at each point of the grid; 0 where there is none.
};

} // namespace swarmseg
