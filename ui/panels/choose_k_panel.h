#pragma once

#include "core/engine/methods/choose_k.h"
#include "ui/document/document.h"

#include <QWidget>
#include <optional>

class QLabel;
class QListWidget;

namespace swarmseg {

class ChartView;

/// The error and the score for each k, over a strip of thumbnails. It works only while it shows.
class ChooseKPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChooseKPanel(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void display(const KChoice& choice);
    void markCurrent();
    void take(std::size_t index);

    Document& document_;
    ChartView* errors_;
    ChartView* scores_;
    QLabel* reason_;
    QListWidget* strip_;
    std::optional<Clusters> swept_;
    std::shared_ptr<const Input> sweptData_;
    KChoice choice_;
    Jobs sweeping_;
};

} // namespace swarmseg
