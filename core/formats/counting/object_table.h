#pragma once

#include "core/engine/counting/counted_objects.h"
#include "core/formats/files/output_file.h"
#include "core/formats/files/provenance.h"

#include <stop_token>

namespace swarmseg {

/// The objects of one photo as CSV, a row for each.
struct ObjectTable {
    const CountedObjects& objects;
    Path photo;
    std::string className; ///< Of what is counted.
    Provenance provenance;

    std::string header() const;
    /// From index `first` on, at most `count` of them.
    std::string rows(std::size_t first, std::size_t count) const;
    /// Of a file that `write` wrote.
    static std::string_view withoutHeader(std::string_view table);

    void write(const Path& file, const std::stop_token& cancel) const;
};

/// The rules and limits that differ from the defaults, as in "split=70 area=20..".
std::string rulesText(const CountPlan& plan);

} // namespace swarmseg
