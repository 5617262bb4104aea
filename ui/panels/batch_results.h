#pragma once

#include "ui/panels/batch_rows.h"
#include "ui/widgets/deferred.h"

#include <QSplitter>
#include <QWidget>

class QLabel;
class QTabWidget;

namespace swarmseg {

class GridView;
class Inspector;
class ThumbnailView;

/// The photos of a batch as a table and as a contact sheet, in the same order and with the same selection.
class BatchResults : public QSplitter {
    Q_OBJECT

public:
    explicit BatchResults(QWidget* parent = nullptr);

    /// Begins an empty table.
    void reset(const GivenRecipe& given);
    /// Keeps the rows, for them to be replaced one by one.
    void takeMarks(const GivenRecipe& given);
    /// In place of the row of the same file, if there is one.
    void add(const BatchRow& row);
    /// Shows the rows now, and not a moment later.
    void showRows();

    const GivenRecipe& given() const { return given_; }
    bool isEmpty() const { return rows_.empty(); }

Q_SIGNALS:
    void photoActivated(const swarmseg::Path& file);

private:
    ThumbnailView* makeSheet();
    const BatchRow& rowOf(const QModelIndex& index) const;
    void inspect();

    GivenRecipe given_;
    std::map<std::string, BatchRow> rows_; ///< By their paths.
    std::vector<const BatchRow*> shown_;
    GridView* table_;
    QLabel* note_; ///< That of the selected row, in full.
    ThumbnailView* sheet_;
    Inspector* inspector_;
    QTabWidget* pictures_;
    Deferred showing_;
};

} // namespace swarmseg
