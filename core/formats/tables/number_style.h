#pragma once

#include "core/formats/tables/sheet.h"

#include <optional>

namespace swarmseg {

/// Whether a sheet writes 1,234.5 or 1.234,5.
class NumberStyle {
public:
    /// Throws `Refusal` if its numbers could be read either way.
    explicit NumberStyle(const Sheet& sheet);

    std::optional<double> read(std::string_view cell) const;

private:
    bool decimalComma_ = false;
};

} // namespace swarmseg
