#pragma once

#include "core/workflows/comparison/comparison.h"

#include <QObject>
#include <optional>
#include <string>

namespace swarmseg {

/// How the runs are shown. It changes no result.
class ViewState : public QObject {
    Q_OBJECT

public:
    struct Values {
        ViewOptions options;
        bool wipe = false;
        bool enlarged = false;  ///< The selected run alone.
        bool original = false;  ///< Beside the runs.
        bool peeking = false;   ///< The original in place of the runs, for a key or a tool.
        bool restFaint = false; ///< What Selected only hides shows faintly, for the brush to aim at.
        bool plots = false;     ///< The large plots and the table, even for a single run.
        bool panelsHidden = false;
        /// The index of the selected area. The list of classes shows the shares within it.
        std::optional<std::size_t> area;
    };

    const Values& values() const { return values_; }
    const Values* operator->() const { return &values_; }

    template <typename Change>
    void update(const Change& change)
    {
        change(values_);
        Q_EMIT changed();
    }

Q_SIGNALS:
    void changed();

private:
    Values values_;
};

} // namespace swarmseg
