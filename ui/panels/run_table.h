#pragma once

#include "ui/document/run_list.h"
#include "ui/widgets/deferred.h"
#include "ui/widgets/grid_view.h"

namespace swarmseg {

/// A row for each run and a column for each measure, with the best values marked.
class RunTable : public GridView {
    Q_OBJECT

public:
    explicit RunTable(RunList& runs, QWidget* parent = nullptr);

private:
    void refresh();

    RunList& runs_;
    Deferred refreshing_;
};

} // namespace swarmseg
