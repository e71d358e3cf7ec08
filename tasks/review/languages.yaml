# The commonest words of requirements in other languages. They only serve to say why a sentence is not read.
German: [der, die, das, ein, eine, einen, einer, kann, können, muss, müssen, darf, soll, nicht, und, wird, werden, mit,
         ist, wenn, als, ich, möchte, benutzer, sich, den, dem, zu, von, keine]
French: [le, la, les, un, une, des, peut, doit, pas, ne, et, est, avec, dans, lorsque, quand, utilisateur, je, veux, que,
         du, de, être, pour, sans]
Spanish: [el, la, los, las, un, una, puede, debe, "y", es, con, en, cuando, usuario, quiero, que, del, de, para, se,
          sin, como, ser]
Portuguese: [o, os, um, uma, pode, deve, não, e, é, com, em, quando, usuário, utilizador, quero, que, da, de, para, sem,
             ser]
Italian: [il, lo, gli, un, una, può, deve, non, e, è, con, quando, utente, voglio, che, della, di, senza, essere]
Dutch: [de, het, een, kan, kunnen, moet, mag, niet, en, wordt, met, wanneer, gebruiker, ik, wil, van, zonder, geen]
Swedish: [en, ett, kan, ska, måste, inte, och, är, med, när, användare, användaren, jag, vill, att, som, utan]
Polish: [może, musi, nie, jest, się, gdy, użytkownik, jako, chcę, aby, oraz, bez, na, w, z, powinien]
