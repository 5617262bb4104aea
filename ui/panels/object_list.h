#pragma once

#include "ui/document/counter.h"
#include "ui/panels/object_model.h"

#include <QTableView>

namespace swarmseg {

/// The table of the counted objects. Its current row is the object that is marked in the picture.
class ObjectList : public QTableView {
    Q_OBJECT

public:
    explicit ObjectList(Counter& counter, QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has chosen the object that lies there.
    void chosen(const swarmseg::Box& box);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showMarked();
    swarmseg::Shape shapeOf(std::uint32_t number) const;

    Counter& counter_;
    ObjectModel model_;
    bool updating_ = false;
};

} // namespace swarmseg
