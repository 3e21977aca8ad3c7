import { words } from "../../i18n.js";

export const t = words({
  guess: { en: "Guess, then ask the solver", fr: "Devinez, puis demandez au solveur" },
  guessText: {
    en: "Each first move either wins or loses, if both sides play perfectly afterwards. Colour each cell for the player who wins when {Black} opens there, and you have the board’s **opening map**. Try to find all the winning cells without touching a losing one.",
    fr: "Chaque premier coup gagne ou perd, si les deux camps jouent ensuite parfaitement. Donnez à chaque case la couleur du joueur qui gagne quand {Black} y ouvre : c’est la **carte des ouvertures** du plateau. Essayez de trouver toutes les cases gagnantes sans en toucher une perdante.",
  },
  pick: { en: "Choose a first move.", fr: "Choisissez un premier coup." },
  winning: {
    en: "**{cell} wins** for {Black}. With the swap rule, {White} should take it over.",
    fr: "**{cell} gagne** pour {Black}. Avec la règle de l’échange, {White} doit s’en emparer.",
  },
  final: {
    en: "**{cell} wins** for {Black} at once. The game is over before {White} can swap.",
    fr: "**{cell} gagne** aussitôt pour {Black}. La partie est finie avant que {White} puisse échanger.",
  },
  losing: {
    en: "**{cell} loses** for {Black}. With the swap rule, {White} should leave it.",
    fr: "**{cell} perd** pour {Black}. Avec la règle de l’échange, {White} doit la laisser.",
  },
  drawing: {
    en: "**{cell} draws**, with or without a swap.",
    fr: "**{cell} fait nulle**, avec ou sans échange.",
  },
  complete: {
    en: "You have found all the winning cells.",
    fr: "Vous avez trouvé toutes les cases gagnantes.",
  },
  crosses: {
    en: "A cross marks a first move that the no-centre game forbids.",
    fr: "Une croix marque un premier coup interdit dans le jeu sans centre.",
  },
  showAll: { en: "Show the whole map", fr: "Montrer toute la carte" },
  game: { en: "Game", fr: "Jeu" },
  fresh: {
    en: "Your computer has just solved this board.",
    fr: "Votre ordinateur vient de résoudre ce plateau.",
  },
  shipped: {
    en: "This map was solved in advance, by the same solver.",
    fr: "Cette carte a été résolue à l’avance, par le même solveur.",
  },
  atlas: { en: "The maps of the small boards", fr: "Les cartes des petits plateaux" },
  atlasText: {
    en: "A {black} stone marks a winning opening, and a {white} stone a losing one. Nash’s theorem puts at least one {black} stone on every map, and Beck’s makes the sharp corners {white} from size 2 on. Nearly all the rest is known only by computing it.",
    fr: "Une pierre {blackF} marque une ouverture gagnante, une pierre {whiteF} une ouverture perdante. Le théorème de Nash met au moins une pierre {blackF} sur chaque carte, et celui de Beck rend les coins aigus {white}s dès la taille 2. Presque tout le reste n’est connu que par le calcul.",
  },
  caption: { en: "{size}×{size}: {n} of {all}", fr: "{size}×{size} : {n} sur {all}" },
  frontier: { en: "{size}×{size}: {open} left open", fr: "{size}×{size} : {open} en suspens" },
  frontierText: {
    en: "On the last map, a stone stands only where our solver has a proof. Pawlewicz and Hayward finished that board in 2013, and its hardest opening took them 111 days.",
    fr: "Sur la dernière carte, il n’y a de pierre que là où notre solveur a une preuve. Pawlewicz et Hayward ont achevé ce plateau en 2013 ; son ouverture la plus difficile leur a pris 111 jours.",
  },
  veiled: { en: "{size}×{size}: yours to find", fr: "{size}×{size} : à vous de trouver" },
  swap: { en: "The swap rule", fr: "La règle de l’échange" },
  swapText: {
    en: "To make the game fair, players use the rule of sharing a cake: one cuts, the other chooses. After the first stone, the second player may **swap**, and take that stone and its side as their own. With the map in hand the choice is easy: swap if the cell is {black}, and play on if it is {white}.",
    fr: "Pour équilibrer le jeu, on applique la règle du partage d’un gâteau : l’un coupe, l’autre choisit. Après la première pierre, le second joueur peut **échanger**, et prendre pour lui cette pierre et son camp. Carte en main, le choix est facile : on échange si la case est {blackF}, on continue si elle est {whiteF}.",
  },
  swapTheorem: {
    en: "**Corollary.** With the swap rule, the second player has a winning strategy, unless the first stone ends the game.",
    fr: "**Corollaire.** Avec la règle de l’échange, le second joueur a une stratégie gagnante, sauf si la première pierre termine la partie.",
  },
  noCentre: { en: "Forbidding the centre", fr: "Interdire le centre" },
  noCentreText: {
    en: "Another handicap forbids opening on the centre cell; on an even board, we forbid both middle cells of the short diagonal. Then {Black} wins exactly when the map has a {black} cell somewhere else. Stealing no longer works, and nobody knows who wins on every size.",
    fr: "Un autre handicap interdit d’ouvrir sur la case centrale ; sur un plateau pair, nous interdisons les deux cases du milieu de la petite diagonale. {Black} gagne alors exactement quand la carte a une case {blackF} ailleurs. Le vol de stratégie ne marche plus, et personne ne sait qui gagne pour toutes les tailles.",
  },
  whoWins: {
    en: "Who wins, as read from the maps above",
    fr: "Qui gagne, d’après les cartes ci-dessus",
  },
  free: { en: "Free opening", fr: "Ouverture libre" },
  withSwap: { en: "Swap", fr: "Échange" },
  withoutCentre: { en: "No centre", fr: "Sans centre" },
  q1: {
    en: "Which symmetry do all the Hex maps have? Why not the mirror in a diagonal?",
    fr: "Quelle symétrie ont toutes les cartes du Hex ? Pourquoi pas la symétrie par rapport à une diagonale ?",
  },
  a1: {
    en: "The half turn. A mirror exchanges {Black}’s edges with {White}’s, so it turns a {black} opening into a {white} one.",
    fr: "Le demi-tour. Une symétrie axiale échange les bords de {Black} et ceux de {White} : elle change une ouverture {blackF} en une ouverture {whiteF}.",
  },
  q2: {
    en: "With the swap rule every opening loses. What should the first player do against a person?",
    fr: "Avec l’échange, toute ouverture perd. Que doit faire le premier joueur face à un humain ?",
  },
  a2: {
    en: "Open where it is hardest to tell, near the border between the two colours of the map.",
    fr: "Ouvrir là où il est le plus difficile de juger, près de la frontière entre les deux couleurs de la carte.",
  },
  q3: {
    en: "Why does the thief fail when the centre is forbidden?",
    fr: "Pourquoi le voleur échoue-t-il quand le centre est interdit ?",
  },
  a3: {
    en: "The opponent may answer the spare stone in the centre. On the imagined board that is a forbidden opening, against which the victim has promised nothing.",
    fr: "L’adversaire peut répondre au centre à la pierre en trop. Sur le plateau imaginaire, c’est une ouverture interdite, contre laquelle la victime n’a rien promis.",
  },
});
